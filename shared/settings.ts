import * as z from 'zod/mini';

export const preferencesSchema = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  snapshots: z.boolean(),
  notifyNew: z.boolean(),
  notifyLost: z.boolean(),
  notifyDrift: z.boolean(),
  keepInTray: z.boolean(),
  startAtLogin: z.boolean(),
  agent: z.string(),
  sort: z.enum(['age', 'urgency']),
  /** A program's name or path. Empty means the system's own. */
  terminal: z.string(),
  /** Set once the user has answered the first run's offer. */
  isWelcomed: z.boolean(),
});

export type Preferences = z.infer<typeof preferencesSchema>;

export const DEFAULT_PREFERENCES: Preferences = {
  theme: 'system',
  snapshots: true,
  notifyNew: true,
  notifyLost: true,
  notifyDrift: false,
  keepInTray: false,
  startAtLogin: false,
  agent: '',
  sort: 'age',
  terminal: '',
  isWelcomed: false,
};

export const windowFrameSchema = z.object({
  bounds: z.nullable(z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() })),
  isMaximized: z.boolean(),
});

/** The window's size and position. */
export type WindowFrame = z.infer<typeof windowFrameSchema>;
