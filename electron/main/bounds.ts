import { join } from 'node:path';
import * as z from 'zod/mini';
import { JsonFile } from '../engine/store/json-file';

const rectangleSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const boundsSchema = z.object({
  version: z.literal(1),
  bounds: z.nullable(rectangleSchema),
  isMaximized: z.boolean(),
});

type Rectangle = z.infer<typeof rectangleSchema>;
export type BoundsFile = JsonFile<z.infer<typeof boundsSchema>>;

const DEFAULT_SIZE = { width: 1280, height: 820 };
const GRIP_PX = 80;

export function openBounds(folder: string, onNotice: (notice: string) => void): BoundsFile {
  return new JsonFile(
    join(folder, 'window.json'),
    boundsSchema,
    { version: 1, bounds: null, isMaximized: false },
    onNotice,
  );
}

/** The saved place, unless its title bar would be out of reach on today's screens. */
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
