import { readRegular } from '../system/files';
import { decodeText } from './decode';

export const MAX_HANDOFF_BYTES = 2 << 20;

export const readHandoffText = (path: string): string => decodeText(readRegular(path, MAX_HANDOFF_BYTES));
