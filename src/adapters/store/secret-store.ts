import type { Store } from "../../desk/ports/store.ts";
import { fileStore } from "./file-store.ts";

export const secretStore = (folder: string): Store => fileStore(folder, true);
