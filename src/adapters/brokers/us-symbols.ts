/** The desk writes a share class as BRK-B, and US brokers as BRK.B. */
export const theirSymbol = (symbol: string): string => symbol.replace(/-([A-Z])$/, ".$1");

export const ourSymbol = (symbol: string): string => symbol.replace(/\.([A-Z])$/, "-$1");

/** US shares and funds, in the desk's spelling. */
export const isListed = (symbol: string): boolean => /^[A-Z]{1,6}(?:-[A-Z])?$/.test(symbol);
