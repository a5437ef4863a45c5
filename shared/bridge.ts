// The two channel names, apart from the contract so that the preload bundles nothing else.
export const CALL_CHANNEL = 'desk:call';
export const PUSH_CHANNEL = 'desk:push';
