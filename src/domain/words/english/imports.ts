export const imports = {
  "table.absent": "There is no file at {file}. Check the path.",
  "table.tooLarge": "{file} is over the limit of {megabytes} MB. Split it or cut it down.",
  "table.tooManyRows": "{file} is over the limit of {rows} rows. Split it by date.",
  "table.unreadable": "{file} cannot be read: {cause}.",
  "table.notText": '{file} is not UTF-8 text: it may be UTF-16 or a workbook. Save it as "CSV UTF-8".',
  "table.openQuote": "a quote opens here and never closes. The file may be cut short.",
  "table.badWorkbook": "{file} cannot be read as a workbook: {cause}. If it has a password, save it without one.",
  "table.badJson": "{file} is not valid JSON: {cause}.",
  "table.unknownJson":
    '{file} is no export of Ghostfolio or Schwab: it has no "activities" or "BrokerageTransactions" list.',
  "table.badOfx": "{file} is not valid OFX: {cause}. It may be cut short, so download it again.",
  "table.longTag": "it has a tag that is longer than any in the standard",
  "table.noOfxAccount": "{file} has no statement of an investment or a bank account.",
  "table.notATable": "{file} is XML, HTML or PDF. Export the statement as CSV, a workbook or OFX.",
  "table.unknownHeader":
    '{file} has no header that we know. Give a list of transactions or positions from Robinhood, Schwab, Fidelity, Vanguard, Interactive Brokers, Trading 212, DEGIRO, eToro, Freetrade, Revolut, CommSec, Ghostfolio or Wealthfolio, an OFX file, or a CSV that starts "date,type,symbol,quantity,price,amount,fee,currency".',
  "table.otherColumns":
    "{file} is in no format that we know for certain. It is like the {format} format, but that has no {columns}. If it is your own file, remove those columns. If it is a broker's, copy its rows into the plain CSV.",
  "table.otherKinds":
    "{file} is in no format that we know for certain. Its header is like that of the {format} format, but that has no such rows as {kinds}. Copy its rows into the plain CSV, with types such as buy, sell, deposit and dividend.",
  "table.nothingRead": "No row of {file} could be read in the {format} format. Line {line}: {reason}",
  "table.unreadColumns": "These columns are not read: {columns}. Rename any that should be.",
  "table.twoColumns": 'two columns are named "{name}". Remove one.',
  "table.sectionNotBooked": "{title} is not booked, so cash may differ from the broker's.",
  "table.mixedDates": "some dates have the month first and some the day",
  "table.ambiguousDate": "{cell} could have the month or the day first",
  "table.dateOrder": "{file} line {line}: {problem}. Say which with --date-order mdy or --date-order dmy.",
  "table.ambiguousNumber":
    "{cell} could have decimals or thousands. Write one amount with its cents, as in 1234.50 or 1234,50.",
  "table.otherSheets": "Of the workbook's sheets, {read} had rows to import. The rest are not read: {others}.",
  "table.manySheets": "The sheets {read} are read as one table, whose lines run on from each to the next.",
  "row.field.symbol": "symbol",
  "row.field.quantity": "quantity",
  "row.field.price": "price",
  "row.field.amount": "amount",
  "row.field.afterTax": "amount after tax",
  "row.field.worth": "value",
  "row.field.fee": "fee",
  "row.field.otherFee": "fee",
  "row.field.withholding": "withholding",
  "row.field.rate": "rate",
  "row.field.cost": "cost",
  "row.field.unitCost": "cost per share",
  "row.field.priceOrAmount": "price or amount",
  "row.field.toAmount": "amount received (toAmount)",
  "row.field.toCurrency": "currency received (toCurrency)",
  "row.field.into": "new symbol (into)",
  "row.lacks": "It has no {what}.",
  "row.noDate": "It has no date.",
  "row.note": "It has no date, so it is a total or a note.",
  "row.notADate": "{cell} is not a date.",
  "row.notANumber": "Its {what}, {cell}, is not a number.",
  "row.ambiguousNumber": "Its {what}, {cell}, could have decimals or thousands.",
  "row.notASymbol": "{cell} is not a symbol.",
  "row.notACurrency": "{cell} is not a three-letter currency. Its cells may be under the wrong headings.",
  "row.noSuchCurrency": "{cell} is no currency.",
  "row.notARatio": 'Its ratio, {cell}, is not one such as "10 for 1".',
  "row.notAShare": "Its share of the cost, {cell}, is not one from 0% to 100%.",
  "row.notOneOf": "{cell} is not one of {choices}.",
  "row.width": "It has {count} cells and the header {width}, so its columns cannot be told.",
  "row.otherTable": "It is in a table that holds no transactions we read, such as holdings.",
  "row.otherSection": "It is in a section that holds no transactions.",
  "row.unknownSection": "It is in {title}, whose columns or rows we do not know.",
  "row.unknownKind": "{cell} is not a kind of row that we know.",
  "row.unknownCommission": "Its section has no commission column that we know. Export it in English.",
  "row.noSecurity": "It names no security, as with a currency exchange. Add the Symbol field to the Flex query.",
  "row.repeats": "It repeats or sums up other rows.",
  "row.draft": "It is a draft, or was cancelled.",
  "row.sweep": "It moves cash to or from the settlement fund, which counts as cash here.",
  "row.internal": "It moves money or shares within the account.",
  "row.movesNothing": "It moves no shares and no cash.",
  "row.loan": "The books hold no loans.",
  "row.negative": "Its quantity, price or amount cannot be negative.",
  "row.negativeDeposit": "A deposit cannot be negative. Enter it as a withdrawal.",
  "row.sameCurrency": "It changes {currency} into {currency}.",
  "row.amountDisagrees":
    "Its amount, {amount}, is not its quantity times its price, {worth}. Mend one, or leave out the amount.",
  "row.valueDisagrees": "Its value is not its quantity times its price. Check both for decimals and thousands.",
  "row.unpaired": "An amount has no currency beside it. Keep the columns in the order that they were exported in.",
  "row.feesPastTotal": "Its fees are more than its total.",
  "row.sharesAndAmount": "It has both shares and an amount, and does not say which moved.",
  "row.strayTax": "Only a trade or income can have tax withheld. Give the tax a row of its own.",
  "row.cancelsOther": "It cancels an earlier row that is no trade. Reverse that row's entry yourself.",
  "row.twoRatios": "Its quantity and its price could each be the split's ratio. Put the ratio under amount.",
  "row.intoItself": "It changes {symbol} into itself.",
  "row.noAccount": "A transfer of shares needs the account that they go to, under broker.",
  "row.badRate": "Its rate must be above zero.",
  "row.acquiredLater": "It was acquired after its own date.",
  "row.otherSign":
    "It is booked as a {side, select, buy{buy} other{sell}}, but its amount has the other sign. Check it.",
  "import.onLine": "Line {line}: {text}",
  "import.usage": "Give a file to import, or --undo ID, or --list.",
  "import.symbolUsage": '--symbol is "{pair}". Give the file\'s name and yours, as in VWCE=VWCE.DE.',
  "import.parentUsage": '--parent is "{pair}". Give the new company and its parent, as in GEV=GE.',
  "import.textOrBytes": "Give the statement as either text or bytes.",
  "import.brokerKeeps":
    "A {broker} desk takes its books from the broker. Import into a desk made with --broker manual.",
  "import.missing":
    "Nothing was booked: the statement uses cash or shares that the books do not have yet. Give what you held before it, which is at least this (COST is per share), and import again:",
  "import.orByNumber":
    "If {symbol} is held under a ticker, an opening would count it twice: add --symbol {word}=TICKER instead.",
  "import.orRenamed":
    "If {symbol} was bought under an older ticker, an opening would count it twice: add --symbol OLD={word} where this file has the purchase, or else use <run>record rename OLD {word} --date DATE</run>.",
  "import.orAsIs":
    "Or add --as-is to book it now: cash then goes below zero, and gains stay unknown until the shares are given.",
  "import.future": "It is dated {day}, after the desk's today ({today}).",
  "import.tooEarly": "It is dated {day}, before the books begin ({earliest}).",
  "import.conflict":
    "It was booked as entry {seq}, with another date or other figures. Record the difference, or if this is a new row of a CSV, clear its id.",
  "import.notHeld":
    "It changes {symbol} shares that the books do not hold. Give the opening balance, and import again.",
  "import.notHeldByNumber":
    "It changes {symbol} shares that the books do not hold. If they are held under a ticker, add --symbol {symbol}={ticker}. If not, give the opening balance, and import again.",
  "import.optionNotHeld": "It closes {symbol}, which the books do not hold.",
  "import.nothingToSplit": "{symbol} is not held on that day, so there is nothing to split.",
  "import.splitToNothing": "It would leave less of {symbol} than the books can count.",
  "import.halfReverseSplit":
    "It has a reverse split's new shares, but not the old ones. Record it with <run>record split {word} NEW:OLD --date {day}</run>.",
  "import.oddSplit":
    "{held} {symbol} become {after}, which is no usual split. Check that the books hold all you held before it.",
  "import.noChange": "The same shares leave and arrive on one day, so nothing changes.",
  "import.noCost":
    "{quantity} {symbol} arrive with no cost. If they came from another account of this desk, import its statement and then this one again. If not, give it with <run>record opening {word} {quantity} COST --date {day}</run>.",
  "import.arriveAtPrice":
    "{quantity} {symbol} arrive at the statement's {price} each, which may not be what they cost you.",
  "import.noOldShares":
    "{quantity} {symbol} arrive for old shares that the file does not show. Import the statement that has those, and then this one again, or give their cost with <run>record opening {word} {quantity} COST --date {day}</run>.",
  "import.noParent":
    "{symbol} is spun off, and nothing tells from which holding. Import it with --parent {word}=PARENT.",
  "import.parentTaken": "{symbol} is taken to be spun off from {parent}. If it is not, add --parent {word}=PARENT.",
  "import.worthless": "{quantity} {symbol} leave for nothing, so all their cost is a loss.",
  "import.payoutAlone":
    "It pays cash for {symbol} but moves no shares, so it lowers their cost. Check the quantity in status.",
  "import.fractionUnknown":
    "No price tells what fraction of {symbol} this cash is in lieu of, so it lowers the holding's cost.",
  "import.fractionOfNothing": "It is cash in lieu of a fraction of {symbol}, which the books do not hold.",
  "import.sharesAndCash": "Its cash does not fit what happens to the shares.",
  "import.noCrossRate":
    "It pays {currency} for shares that are held in {held}, and there is no rate between the two for its day.",
  "import.heldInOther":
    "{symbol} is held in {held}, not {currency}. Name this listing apart with --symbol {word}=OTHER.",
  "import.heldOtherWay": "{symbol} stands at {held}, and cannot be both owned and owed.",
  "import.perShare":
    "Its price seems to be the dividend on each share of {symbol}, so only the dividend is booked. Record the buy yourself.",
  "import.cancelOf": "Cancelled: {trade}",
  "import.noOriginal":
    "It cancels a trade that the books do not have. Import the statement that has the trade, and then this one again.",
  "import.currencyNeeded":
    "{file} line {line} names no currency, and nothing tells whether the price of {symbol} is in {base}. Add a currency column, or give --currency.",
  "import.currencyTaken":
    "Rows that name no currency are taken to be in their symbol's: {symbols}. If they are in {base}, add --currency {base}.",
  "import.recorded":
    "{count, plural, one{# row matches what you recorded yourself, and counts} other{# rows match what you recorded yourself, and count}} as booked: line {lines}.",
  "import.dayApart":
    "{count, plural, one{# row matches what you recorded yourself a day apart, and counts} other{# rows match what you recorded yourself a day apart, and count}} as booked: line {lines}. If there really were two, record the other.",
  "import.covered": "Line {line} is taken for entry {seq}: {what}. Check the quantity in status.",
  "import.readOtherwise":
    "An earlier version booked {count, plural, one{# row} other{# rows}} in another way: line {lines}. To put that right, use <run>import {redo} --commit</run>.",
  "import.alike":
    "{count, plural, one{# new row has} other{# new rows have}} the same figures as an entry from another statement, within a day: line {lines}. If both are of one account, they would count twice.",
  "import.oddOverlap":
    "Some rows count as duplicates, but the file lacks others that were imported for the same days. If it is of another account, add --account NAME.",
  "import.oddPrice":
    "{symbol} is traded at {price} on {day}, far from the market's {market}: {count, plural, one{line} other{lines}} {lines}. Check its symbol, unit and currency.",
  "import.unrated":
    "Some rows in {currencies} have no rate to {base} for their day, so their cost and gain in {base} will be unknown. Import when the rates can be fetched, or name a folder that has them with --prices.",
  "import.noTicker":
    "{symbols} {count, plural, one{has no ticker, and stands} other{have no tickers, and stand}} at cost. To have prices, add --symbol {word}=TICKER.",
  "import.otherListing":
    "{symbols} may not be what the price feed calls {count, plural, one{it} other{them}}. Rename with --symbol {word}=TICKER, as in VWCE=VWCE.DE.",
  "import.stillOpen":
    "{symbols} {count, plural, one{has expired, but no row closes it} other{have expired, but no row closes them}}. Record what happened, as with <run>record sell {word} QUANTITY 0</run>.",
  "import.severalAccounts":
    "The file has {count} accounts, and they are booked as one: a sale may take lots of any, and tax counts them all. Download each alone and give it --account, and keep an IRA or HSA on a desk of its own.",
  "import.sameIsin":
    "{symbol} has the ISIN of {into}, and is booked under that later ticker. If the books already hold {symbol}, add the change with <run>record rename {symbol} {into}</run>.",
  "import.unusedSymbols": "--symbol names what the file does not have: {symbols}.",
  "import.paperDesk": "This is a paper desk. Real holdings belong on one made with --broker manual.",
  "import.differs": "It differs from the books.",
  "import.listUndated":
    "The list does not say when each holding was bought, so its lots are dated {day}. For the true dates, import the account's transactions instead.",
  "import.listAtMarket":
    "The list gives no cost for {symbols}. That is taken to be the list's price, so gains count from its day.",
  "import.listNoCash": "The list has no cash. Add any with <run>deposit AMOUNT</run>.",
  "import.cashOfAll": "Cash is not compared, since the books keep one balance for all your accounts.",
  "import.listOfAnother":
    "A list changes no quantity in books that have holdings. Import the statements that they lack, or, if the list is of a new account, add --account NAME.",
  "import.named": "{id} ({format}, {from} to {to})",
  "import.unknownId": "There is no import {id}, or it is undone already. These stand: {known}.",
  "import.noImports": "There is no import to undo.",
  "import.builtOn":
    "Import {later} cancels or completes entries of import {id}. Undo that first, with <run>import --undo {later}</run>.",
  "import.stillNeeded":
    "Later entries rest on import {id}. To replace it in one step, use <run>import FILE --undo {id} --commit</run>. To undo it all the same, add --as-is.",
  "import.hadCorrected":
    "You had reversed or corrected some of its entries ({seqs}). Importing the file again books those rows anew.",
  "import.settingsStay": "What it wrote to desk.md and rules.md stays.",
  "import.inPlaceOf": "This takes the place of import {id}, which is undone with it.",
  "import.shorter": "Import {id} ran from {from} to {to}, and this file does not. Import the other days again too.",
  "imported.title": "{file}: {format}",
  "imported.titleWithDays": "{file}: {format}, {from} to {to}",
  "imported.added": "Added",
  "imported.toAdd": "To add",
  "imported.rows": "{count, plural, one{# row} other{# rows}}",
  "imported.duplicates": "Duplicates",
  "imported.skipped": "Skipped",
  "imported.cash": "Cash",
  "imported.notUnderstood": "Not understood: only their cash is booked, and status shows them until you settle them",
  "imported.lines": "{count, plural, one{Line} other{Lines}} {lines}: {reason}",
  "imported.cut": "--json lists them all.",
  "imported.settings": "Settings",
  "imported.missing": "Opening balances are missing",
  "imported.giveBalances": "Give what you held before the statement, which is at least this (COST is per share):",
  "imported.differences": "Where the books differ from the broker",
  "imported.holding": "Holding",
  "imported.inBooks": "Books",
  "imported.atBroker": "Broker",
  "imported.agrees": "The books agree with the list.",
  "imported.nothingNew": "There is nothing new to book.",
  "imported.booked": "Booked. See the result with",
  "imported.undoWith": "Take it all back with",
  "imported.preview": "This is a preview. Add --commit to book it.",
  "imported.previewLacking":
    "This is a preview. Give those balances and add --commit, or book it without them with --commit --as-is.",
  "imported.undone":
    "Undid import {id}: {count, plural, one{# entry} other{# entries}} from {format}, {from} to {to}. Its file can be imported again.",
  "imported.id": "Id",
  "imported.format": "Format",
  "imported.from": "From",
  "imported.to": "To",
  "imported.entries": "Entries",
  "export.written": "Wrote {count, plural, one{# row} other{# rows}} to {file}.",
  "export.notWritten": "{file} was not written, and export never overwrites a file. {cause}",
  "openinvest.giveNumber": "Give a number.",
  "openinvest.giveZeroOrMore": "Give zero or more.",
  "openinvest.giveCurrency": "Give a currency.",
  "openinvest.giveShare": "Give a share from 0 to 1.",
  "openinvest.giveAtMostAll": "Give at most 100%.",
  "openinvest.versions": "Only versions 1 and 2 are known.",
  "openinvest.unknown":
    "{file} is not openInvest's portfolio.md or strategy.md: it has no cash, holdings or target assets.",
  "openinvest.discount": "{symbol} is priced {discount} below its proxy there. A discount is not carried over.",
  "openinvest.zeroBalance": "The {currency} balance is zero.",
  "openinvest.noneHeld": "No {symbol} is held.",
  "openinvest.noCost":
    "{quantity} {symbol} have no cost. Give it with <run>record opening {word} {quantity} COST --date {day}</run>.",
  "openinvest.oneLot":
    "openInvest keeps one average cost and no purchase dates, so each holding is one lot, dated {day}.",
  "openinvest.noTargets": "{file} names no target_assets.",
  "openinvest.twice": "{file} names {symbol} twice. Keep one.",
  "openinvest.equalWeights":
    "The file gives no weight for {symbols}, so {share} of stock allocation is split equally: {each} each. Change that in rules.md.",
  "openinvest.zeroOrder": "The largest order for {symbol} is zero, so it is not made a target.",
  "openinvest.noRate":
    "The largest order for {symbol} is in {currency}, and there is no rate to {base}. Give one with <run>record price {currency}{base}=X RATE</run>.",
  "openinvest.badTargets": "The targets cannot be imported. {problem}",
  "openinvest.setting": "{symbol} {name} is {value}",
  "openinvest.target": "{symbol} is a target of {weight}",
  "openinvest.cappedTarget": "{symbol} is a target of {weight}, at most {most} an order",
  "misread.none":
    "Import {named} is from an earlier version, and none of its entries looks wrong. A row that it skipped, or a small return of capital that it took for a dividend, cannot be seen in them: <run>import {redo} --commit</run> reads its file again.",
  "misread.some": "Import {named} is from an earlier version, and some of its entries look wrong.",
  "misread.entry": "entry {seq} of {day}, {what}",
  "misread.income":
    "Cash of a bond, option, fund, short sale, fraction or unknown row counts as income or loss: {entries}.",
  "misread.spinOff": "A spin-off counts as money paid in: {entries}.",
  "misread.merger": "A merger or a new ticker counts as money paid out and in: {entries}.",
  "misread.transfer": "Shares that moved between your accounts lost their cost: {entries}.",
  "misread.cancelled": "Unless you really traded both ways at one price, a cancellation counts as a trade: {entries}.",
  "misread.capital": "A return of capital counts as a dividend: {entries}.",
  "misread.cashFund": "The settlement fund, which is cash, counts as a holding: {entries}.",
  "misread.currency": "A price in the market's currency is booked in the desk's: {entries}.",
  "misread.doubled":
    "Unless you really traded twice, a trade that you typed was imported again a day apart: {entries}.",
  "misread.noCurrency": "A currency that does not exist is named, so correct it in the file first: {entries}.",
  "misread.price":
    "A price is far from the market's, so a split is missing or has the wrong ratio, or the row is wrong: {entries}.",
  "misread.payout": "A dividend is large enough to have been a return of capital, or shares: {entries}.",
  "misread.mend": "Use <run>{command}</run>.",
  "misread.more": "More entries are wrong in these ways: {seqs}.",
  "misread.redo":
    "To put them all right, use <run>import {redo} --commit</run>, where FILE is the same statement, with any --symbol flags that you gave it.",
  "import.waiting":
    "{count, plural, one{# of the skipped rows was not understood. Once the file is booked, status shows it until you settle it.} other{# of the skipped rows were not understood. Once the file is booked, status shows them until you settle them.}}",
  "import.redated":
    "{count, plural, one{# row was} other{# rows were}} imported from an earlier export under another date, and {count, plural, one{counts} other{count}} as booked: line {lines}.",
} as const;
