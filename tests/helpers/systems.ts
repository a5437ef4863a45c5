import { onTestFinished } from 'vitest';

/** Has our own code take this machine for another system. Node's own modules know better. */
export function pretendToBe(platform: NodeJS.Platform) {
  const real = process.platform;
  Object.defineProperty(process, 'platform', { value: platform });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: real }));
}
