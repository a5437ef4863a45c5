// A disk that ignores case and Unicode form, as a Mac's does. Unlike there, a rename to another spelling of the same
// name does nothing, so it has to go by way of a third name.
import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { findProgram } from '../../electron/common/programs';
import { installLinuxPackages } from '../linux-packages';
import { Unavailable } from './unavailable';

const PATH = [process.env.PATH, '/usr/sbin', '/sbin'].join(delimiter);

/**
 * Holds the disk until its input ends, which it does however this process ends. The kernel may cache no name, or it
 * would go on finding a removed file under its other spellings.
 */
const KEEPER = `
folder=$1 pool=$2
zfs-fuse --no-daemon --no-kstat-mount --fuse-attr-timeout 0 --fuse-entry-timeout 0 </dev/null >/dev/null 2>&1 &
daemon=$!
clear_up() {
  trap '' HUP INT TERM PIPE
  umount --lazy "$folder/disk"
  zpool destroy -f "$pool"
  kill $daemon
  for _ in $(seq 50); do kill -0 $daemon || break; sleep 0.1; done
  kill -9 $daemon
  wait
  rm -rf --one-file-system "$folder"
}
trap 'clear_up >/dev/null 2>&1' EXIT
trap exit HUP INT TERM PIPE
for _ in $(seq 100); do zpool list >/dev/null 2>&1 && break; sleep 0.1; done
truncate -s 4G "$folder/image" &&
  zpool create -o cachefile=none -m "$folder/disk" -O casesensitivity=insensitive -O normalization=formD \\
    "$pool" "$folder/image" >&2 &&
  echo ready &&
  read -r _
`;

const isDaemonRunning = (): boolean => spawnSync('zpool', ['list'], { env: { PATH } }).status === 0;

function prepare(): void {
  if (process.platform !== 'linux') throw new Unavailable('zfs-fuse needs Linux');
  if (process.getuid?.() !== 0) throw new Unavailable('only root can mount a disk');
  if (!existsSync('/dev/fuse')) throw new Unavailable('there is no /dev/fuse');
  if (!findProgram('zfs-fuse', PATH)) {
    if (findProgram('zpool', PATH)) throw new Unavailable("zfs-fuse would replace this machine's own ZFS");
    try {
      installLinuxPackages(['zfs-fuse']);
    } catch (error) {
      throw new Unavailable('zfs-fuse could not be installed', { cause: error });
    }
    // Installing it starts its service, where there are services.
    if (isDaemonRunning()) spawnSync('service', ['zfs-fuse', 'stop'], { env: { PATH } });
  }
  if (isDaemonRunning())
    throw new Unavailable('zfs-fuse is running already, and a machine can have only one');
}

/** Runs `use` with an empty folder on such a disk. Nothing stays mounted or running afterwards. */
export async function withCaseBlindDisk<T>(use: (folder: string) => Promise<T>): Promise<T> {
  prepare();
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'case-blind-')));
  const pool = `handoff-desk-${randomBytes(6).toString('hex')}`;
  // Detached, so that Ctrl+C reaches neither it nor the daemon while the disk is mounted.
  const keeper = spawn('sh', ['-c', KEEPER, 'sh', folder, pool], { cwd: '/', env: { PATH }, detached: true });
  const [ended, complaint] = [once(keeper, 'exit'), text(keeper.stderr)];
  try {
    const isReady = await Promise.race([
      once(keeper.stdout, 'data').then(() => true),
      ended.then(() => false),
    ]);
    if (!isReady) throw new Unavailable(`zfs-fuse made no disk: ${(await complaint).trim()}`);
    return await use(join(folder, 'disk'));
  } finally {
    keeper.stdin.destroy();
    await ended;
  }
}
