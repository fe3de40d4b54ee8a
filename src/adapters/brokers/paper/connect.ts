import type { Connect } from "../../../desk/ports/connection.ts";
import { paperBroker } from "./paper-broker.ts";

export const connect: Connect = (surroundings) => ({ broker: paperBroker(surroundings) });
