import { open, rm } from 'node:fs/promises';

/** Never overwrites, and leaves nothing behind if the write fails. */
export async function writeNewFile(path: string, data: string | Buffer, mode?: number): Promise<void> {
  const file = await open(path, 'wx', mode);
  try {
    await file.writeFile(data).finally(() => file.close());
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }
}
