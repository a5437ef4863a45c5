import { homedir } from 'node:os';
import { join } from 'node:path';

export const mstackFolder = (): string => join(homedir(), '.mstack', 'handoffs');
