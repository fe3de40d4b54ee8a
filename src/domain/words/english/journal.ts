export const journal = {
  "journal.damaged":
    "journal.jsonl line {line} {problem}. Nothing is booked or sent until it is mended: <run>repair</run> shows how.",
  "journal.noEntry": "is not a journal entry",
  "journal.outOfPlace": "holds entry {seq}, so a line was removed, added or moved",
  "journal.changed": "does not match its hash, so it was changed",
  "journal.newerFormat": "journal.jsonl was written by a newer Countersign (format {format}). Upgrade to open it.",
  "journal.setAside":
    "An unfinished write after line {line} of journal.jsonl was never booked. It is set aside in {file}.",
  "journal.keyReused": 'The key "{key}" was used for something else, in entry {seq}. Give a new key.',
  "journal.whole": "The journal is whole: {count, plural, one{# entry} other{# entries}}, ending in {head}",
  "journal.unfinished": "An unfinished write follows. It was never booked, and the next change sets it aside.",
  "log.desk": "Opened a {broker} desk in {currency}",
  "log.format": "Raised the journal to format {format}",
  "log.ticket": "Ticket {id}: {terms}",
  "log.ticketClosed": "Ticket {id} {ending}",
  "log.approval": "Ticket {id} approved by {method}",
  "log.order": "Order {id}: {terms}, under ticket {ticket}",
  "log.orderState": "Order {id} {state}",
  "log.account": "Bound to the broker's account ending {ending}",
  "log.settled": "Every order at the broker from before {before} is finished and booked",
  "log.cancel": "Asked to cancel order {id}",
  "log.stop": "{symbol} gets a stop at {stop}",
  "log.noStop": "{symbol} needs no stop",
  "log.halt": "Halted",
  "log.resume": "Resumed",
  "log.lossHalt": "The loss on {day} went past its cap",
  "log.verdict": "Run {id} on {symbol}: {verdict}, by {by}",
  "log.noVerdict": "no verdict",
  "log.alert": "Injection attempt in the news of {symbol}, not obeyed: {reason}",
  "note.openingCash": "Opening cash",
  "note.outside": "Placed outside the desk",
  "note.found": "Found at the broker",
  "note.smallChange": "Small change at the broker",
  "log.stopRaised": "{symbol} has its stop raised to {stop} by its trail",
  "journal.changedOrNewer":
    "does not match its hash, so it was changed, or a newer Countersign (format {format}) wrote it",
  "journal.shortened":
    "journal.jsonl ends at entry {line}, and the desk's own copy has {count} more. An older file may have been put back. Nothing is booked or sent until it is mended: <run>repair</run> shows how.",
  "journal.forked":
    "journal.jsonl has gone another way than the desk's own copy, and lacks entries that were booked here. Nothing is booked or sent until it is mended: <run>repair</run> shows how.",
  "journal.conflicted":
    "{file} holds entries that journal.jsonl lacks, as a conflicted copy does. Nothing is booked or sent until it is mended: <run>repair</run> shows how.",
  "journal.gone":
    "journal.jsonl is missing or empty. The desk's own copy has {count, plural, one{# entry} other{# entries}}: <run>repair --commit</run> brings the books back.",
  "journal.goneForGood":
    "journal.jsonl is missing or empty, and this machine has no copy of it. Bring it back from a backup with <run>repair --from FILE</run>, or start again in a new folder with <run>init DIR</run>.",
  "journal.readSoFar":
    "The journal is not whole, and this goes only by its first {count, plural, one{# entry} other{# entries}}. See <run>repair</run>.",
  "journal.notCopied": "The journal's copy outside the desk cannot be kept: {cause}",
  "journal.copyWhole": "So is its copy, {file}.",
  "journal.copyDiffers": "The journal's copy in {file} is not the same as the journal. Run <run>repair --commit</run>.",
  "halt.despiteDamage":
    "The journal is not whole, so nothing can be bought now. The halt is booked once <run>repair</run> has mended it.{count, plural, =0{} one{ The broker was asked to cancel # buy.} other{ The broker was asked to cancel # buys.}}",
  "log.repair": "Repaired the journal: {merged} merged, {dropped} left out",
  "repair.whole":
    "The journal is whole, with {count, plural, one{# entry} other{# entries}}. There is nothing to mend.",
  "repair.restored": "Back in their place",
  "repair.merged": "Booked after the journal's own entries",
  "repair.needless": "Not booked again, as the journal has the same or something later",
  "repair.leftOut": "Left out, as you asked",
  "repair.lost": "Cannot be brought back",
  "repair.foreign": "Lines that the desk never wrote, which are taken out",
  "repair.closed": "Tickets that are closed, so that no approval counts twice",
  "repair.ticketClosed": "The journal was repaired. Propose it again if you still want it.",
  "repair.written": "Written",
  "repair.more": "And {count} more, which --json lists.",
  "repair.line": "{file} line {line}: {text}",
  "repair.missing":
    "{file} lacks {count, plural, one{entry {from}} other{entries {from} to {to}}}. Line {line}, which follows, cannot be checked and is kept as it reads.",
  "repair.from": "From {files}",
  "repair.done": "The journal is whole again, with {count, plural, one{# entry} other{# entries}}.",
  "repair.kept": "What was there before is kept in {files}.",
  "repair.toCommit": "Nothing is changed yet. To mend it:",
  "repair.tryOther": "Nothing is changed yet. A backup may have them:",
  "repair.goWithout": "Or go on without them, and record them again:",
  "repair.refused":
    "{count, plural, one{One part} other{# parts}} of the journal cannot be brought back, so nothing was changed. {first} <run>repair</run> shows all, and the ways on.",
  "repair.noStart":
    "No file here has the journal's first entry whole. Undo the edit to line 1, or give a backup with <run>repair --from FILE</run>.",
  "repair.otherDesk": "{file} is another desk's journal.",
  "backup.written": "Backed up {files} files and {entries} journal entries to {file}, and checked it.",
  "backup.leftOut": "Not the desk's own, so left out: {names}",
  "backup.restored": "Restored {files} files and {entries} journal entries to {dir}.",
  "backup.journalOnly":
    "That was a journal alone, so the settings, rules and watchlist are a new desk's, and there are no strategies. Put yours back before you trade.",
  "backup.laterEntries":
    "This machine has {count, plural, one{# entry} other{# entries}} that the backup lacks. To see and bring back what is missing: <run>repair --from {file}</run>.",
  "backup.inTheWay": "{file} is there already, and is not an earlier backup of these books. Give another name.",
  "backup.noFolder": "There is no folder {folder}.",
  "backup.notEmpty": "{dir} is not empty, and nothing is ever restored over other files. Give a new folder.",
  "backup.damaged": "{file} is not a backup, or is damaged.",
  "job.backupWhere": 'Say where, such as "backup ~/Backups at 02:00 daily".',
} as const;
