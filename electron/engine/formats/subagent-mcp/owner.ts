import { linkStatOf } from '../../system/files';

/** The temp folder is shared. A link there could lead anywhere, so links are not ours either. */
export function isOurs(path: string): boolean {
  const stats = linkStatOf(path);
  return stats !== null && !stats.isSymbolicLink() && stats.uid === (process.getuid?.() ?? stats.uid);
}
