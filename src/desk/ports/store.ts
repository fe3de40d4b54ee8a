/**
 * Named files, with names relative to the desk and written with "/". Chaining and recovery sit above this port,
 * where the crash drill reaches them.
 */
export interface Store {
  /** Runs `work` while no other caller, in any process, holds `name`. A killed holder lets go. */
  lock<Result>(name: string, work: () => Promise<Result>): Promise<Result>;
  isLocked(name: string): Promise<boolean>;
  /** Null when there is no such file. */
  read(name: string): Promise<string | null>;
  readBytes(name: string): Promise<Buffer | null>;
  /** Differs whenever the file has changed. */
  stamp(name: string): Promise<string | null>;
  /** Durable once it resolves. */
  append(name: string, text: string): Promise<void>;
  truncate(name: string, bytes: number): Promise<void>;
  /** A reader sees the old text or the new, never a part. */
  replace(name: string, text: string | Buffer): Promise<void>;
  /** The names directly inside a folder, sorted. The desk's own folder is "". */
  list(folder: string): Promise<string[]>;
  remove(name: string): Promise<void>;
}
