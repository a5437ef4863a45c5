import type { WindowFrame } from '../../shared/settings';

type Rectangle = NonNullable<WindowFrame['bounds']>;

const DEFAULT_SIZE = { width: 1280, height: 820 };
const GRIP_PX = 80;

/** The saved bounds, unless the title bar would be out of reach on today's screens. */
export function restoreBounds(saved: Rectangle | null, screens: Rectangle[]): Partial<Rectangle> {
  if (!saved) return DEFAULT_SIZE;
  const isReachable = screens.some(
    ({ x, y, width, height }) =>
      saved.x + saved.width > x + GRIP_PX &&
      saved.x < x + width - GRIP_PX &&
      saved.y >= y - GRIP_PX / 4 &&
      saved.y < y + height - GRIP_PX,
  );
  return isReachable ? saved : DEFAULT_SIZE;
}
