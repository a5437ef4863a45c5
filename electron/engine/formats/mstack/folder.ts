import { homedir } from 'node:os';
import { join } from 'node:path';

export const FOLDER_IN_HOME = '.mstack/handoffs';

export const mstackFolder = (): string => join(homedir(), FOLDER_IN_HOME);
