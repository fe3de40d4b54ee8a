export const market = {
  "market.noPriceYet": "{symbol} has no price on or before {day}.",
  "market.startsOn": "Its prices start on {day}.",
  "market.someBars":
    "{count, plural, one{The bar} other{The bars}} of {days} for {symbol}, from {source}, {count, plural, one{is} other{are}}",
  "market.manyBars": "{count} bars for {symbol} from {source}, the latest of {days}, are",
  "market.outside": "{which} set aside: the close lies outside the high and low of its own day.",
  "market.offLevel":
    "{which} set aside: the prices are many times those of the other days, or a small part of them, as when pence and pounds are mixed.",
  "market.repaired":
    "{which} repaired: prices were 100 times off those on both sides, as when pence and pounds are mixed.",
  "market.mixedBases":
    "{source} cannot be used for {symbol}: on {count} of its {total} bars the close lies outside the high and low, as when only some columns are adjusted. Download it again, with all prices on one basis.",
  "market.oddDividend":
    "A dividend of {amount} for {symbol} on {day}, from {source}, is set aside: the price shows no such payout.",
  "market.splitNotInPrices":
    "The books split {symbol} {ratio} on {day}, but {source} shows no such split and agrees with your earlier trades. Check the date and ratio of that split, and the prices of those trades.",
  "market.basisUntold":
    "Nothing tells whether {source} is adjusted for the {ratio} split of {symbol} on {day}, so its prices before that day are not used. Download it again, up to today and with a column of splits.",
  "market.otherShares":
    "You traded {symbol} at {price} on {day}, so {source} seems adjusted for a {ratio} split that the books lack. Use <run>record split {word} {ratio} --date DATE</run>, or 1:1 if your quantity is right as it is. If that price was mistyped, reverse the trade.",
  "market.otherUnit":
    "You traded {symbol} at {price} on {day}, which is {ratio} to its price in {source}. One of them is in the wrong unit: trades are booked in pounds, and a London file is read as pence.",
  "market.suspectedSplit":
    "{symbol} moves on {day} as it would in a {ratio} split, and {source} names none, so that counts as a real move. If it was a split, use a file with an adjusted close or a column of splits.",
  "market.unknownExchange": "{symbol} has an exchange suffix whose currency we do not know.",
  "market.noFolder": 'There is no price folder at {folder}. Check --prices, or "prices" in desk.md.',
  "market.noFile": "There are no prices for {symbol}: {folder} has no {file}.",
  "market.addFile": "Check the symbol, or add that file.",
  "market.noHeader": '{file} has no header with a date and a close, such as "date,open,high,low,close,volume".',
  "market.twoCloseColumns": "there is more than one close column. Keep one symbol in a file.",
  "market.notANumber": "{cell} is not a price or a volume. Mend or remove the row.",
  "market.notADate": "{cell} is not a date. Mend or remove the row.",
  "market.rowWidth": "it has {count} cells, and the header {width}. Mend or remove the row.",
  "market.zeroClose": "its close is 0. Mend or remove the row.",
  "market.highBelowLow": "its high is below its low. Mend or remove the row.",
  "market.twoCloses": "{day} has two different closes. Give one row a day.",
  "market.dateOrder": "{file}: its dates could be day-first or month-first. Write them as YYYY-MM-DD.",
  "market.decimalMark": "{file}: its commas could mark decimals or thousands. Write prices as 1234.50.",
  "market.noRows": "{file} has a header but no prices.",
  "market.atLine": "{file} line {line}: {problem}",
  "market.noProxyRate": "{symbol} is priced from {proxy}, but there is no {pair} rate.",
  "market.paperNotHeld": "The shares are no longer held.",
  "market.paperSplit": "The shares were split.",
  "market.paperUnfollowed": "The paper orders for {symbol} cannot be followed. {cause}",
  "market.unbookedSplit":
    "{symbol} split {ratio} on {day}, and the books do not show it, so its value is wrong. Use <run>record split {word} {ratio} --date {day}</run>, or 1:1 if your quantity already allows for it.",
  "market.unbookedSpinOff":
    "{symbol} seems to have spun off a company on {day}: its prices are adjusted by the odd ratio {ratio}. The books lack the new shares, so equity is too low. Use <run>record spin-off {word} NEW SHARES --date {day}</run>. If you got more {symbol} instead, record that as a split, and if you got nothing, a split of 1:1.",
} as const;
