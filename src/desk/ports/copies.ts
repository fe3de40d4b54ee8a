/** A desk's second journal, outside its folder. It is written after the journal, so it never holds more. */
export interface Copy {
  /** Where it is, for messages. */
  path: string;
  /** Empty when there is none yet. */
  read(): Buffer;
  /** Its length, and enough of its last bytes to hold a hash. */
  end(): { size: number; bytes: Buffer };
  /** Writes only if the copy is `size` bytes long, and says whether it did. */
  extend(size: number, more: string | Buffer): boolean;
  replace(bytes: Buffer): Promise<void>;
}

export interface Copies {
  /** The copy of the journal that `key` names, which now reads as `journal`. */
  of(key: string, journal: Buffer): Copy;
  /** The copy of the last journal that this folder held. */
  last(): Copy | null;
}
