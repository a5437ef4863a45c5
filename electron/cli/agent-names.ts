import { AGENT_NAMES } from '../engine';

/** For help texts. */
export const ANY_AGENT = `${AGENT_NAMES.slice(0, -1).join(', ')} or ${AGENT_NAMES.at(-1)}`;
