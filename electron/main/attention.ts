export interface Attention {
  opensWindow: boolean;
  /** The task bar's flash, a dot on the Dock's icon, or that dot and one bounce. */
  sign: 'flash' | 'dot' | 'bounce';
}

/**
 * What stands in for a notification that the system would not show. macOS shows none for an unsigned app, so there
 * this is the usual way and must be quiet: a flash would bounce the icon until the user comes.
 */
export const attentionFor = (platform: NodeJS.Platform, isUrgent: boolean): Attention =>
  platform === 'darwin'
    ? { opensWindow: isUrgent, sign: isUrgent ? 'bounce' : 'dot' }
    : { opensWindow: true, sign: 'flash' };
