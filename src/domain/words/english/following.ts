export const following = {
  "follow.stopComesOff":
    "{broker} takes no buy while a stop rests, so in regular hours the stop comes off first. Your {count} {symbol} are then BARE {howLong}.",
  "follow.seconds": "for the seconds that this takes to fill",
  "follow.untilClose": "until this fills: for seconds if it does so at once, and at most until the close",
  "follow.untilCancelled": "until this fills, or the first sync after the close cancels it and puts the stop back",
  "follow.cancelsBuy": "{broker} takes no sell while a buy works, so your working buy of {symbol} is cancelled first.",
  "follow.cleared": 'What was left of "{order}" is cancelled, since it kept a stop or a sell out.',
  "follow.following":
    "Following the order, so that its shares get their stop. Ctrl-C leaves that to <run>serve</run> or the next <run>sync</run>.",
  "follow.served": "The running <run>serve</run> follows the order from here, and places its stop.",
  "follow.failing": "An order cannot be followed just now, so a fill could be without its stop. {cause}",
  "follow.stopForTheDay":
    "Its stop goes with it, and lasts only that day. The first sync after the fill makes it last.",
  "follow.partFill": "If only part fills, that part is bare until a sync cancels the rest and places its stop.",
  "follow.attached": "Its stop starts once all of it has filled. After any fill, make that stop whole and lasting:",
} as const;
