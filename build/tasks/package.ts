import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { archFromString, build, Platform } from 'electron-builder';
import { causeOf } from '../../electron/common/errors';
import { findProgram } from '../../electron/common/programs';
import manifest from '../../package.json';
import { bundle, STAMP } from '../bundle';
import { COMPILED } from '../compile-commands';
import { architecturesOf, configuration, NATIVE_STAGE, STAGE, TARGETS } from '../electron-builder';
import { ensureElectron } from '../fallback-electron';
import { ensureLinuxPackages } from '../linux-packages';
import { installNative } from '../release';

function stage(): void {
  const { name, productName, version, description, license, author, main } = manifest;
  // A deb must name a home page, and the clone's own remote is the one that we know.
  const remote = spawnSync('git', ['remote', 'get-url', 'origin'], { encoding: 'utf8' }).stdout ?? '';
  const [, host, path] = /^(?:https:\/\/(?:[^@/]*@)?|git@)([^/:]+)[/:](.+?)(?:\.git)?\s*$/.exec(remote) ?? [];
  const homepage = host ? `https://${host}/${path}` : 'https://example.invalid';
  rmSync('release', { recursive: true, force: true });
  cpSync('dist', join(STAGE, 'dist'), {
    recursive: true,
    filter: (file) => ![STAMP, ...COMPILED].includes(file.replaceAll(sep, '/')),
  });
  cpSync('LICENSE', join(STAGE, 'LICENSE'));
  writeFileSync(
    join(STAGE, 'package.json'),
    JSON.stringify({ name, productName, version, description, license, author, main, homepage }, null, 2),
  );
}

await bundle();
stage();
const runtime = ensureElectron();
const isOfficial = runtime.origin === 'official';
const electronDist = isOfficial
  ? undefined
  : (process.env.ELECTRON_OVERRIDE_DIST_PATH ?? dirname(runtime.path));
const electronVersion = readFileSync(join(electronDist ?? 'node_modules/electron/dist', 'version'), 'utf8')
  .trim()
  .replace(/^v/, '');
if (!isOfficial && process.platform === 'linux') {
  // Where Electron cannot be downloaded, electron-builder's own 7-Zip cannot be either.
  ensureLinuxPackages(['7za']);
  process.env.ELECTRON_BUILDER_7ZIP_PATH ??= findProgram('7za') ?? undefined;
}

const { positionals: asked, values } = parseArgs({
  allowPositionals: true,
  options: { arch: { type: 'string', multiple: true } },
});
// Any other Electron is here for this machine alone.
const architectures =
  values.arch ?? (isOfficial ? architecturesOf(process.platform, process.arch) : [process.arch]);
for (const arch of architectures) installNative(join(NATIVE_STAGE, arch), process.platform, arch);
const all = TARGETS[process.platform] ?? [];
// The other Linux targets download their tools from where Electron comes from.
const targets = asked.length > 0 ? asked : runtime.origin === 'fallback' ? ['tar.gz'] : all;
try {
  const config = { ...configuration(!isOfficial), electronDist, electronVersion };
  for (const file of await build({
    targets: Platform.current().createTarget(targets, ...architectures.map(archFromString)),
    config,
    publish: 'never',
  }))
    console.log(`Built ${file}`);
} catch (error) {
  throw new Error(`Packaging failed: ${causeOf(error)}`, { cause: error });
}
if (asked.length === 0 && targets !== all)
  console.warn('Not built: deb and AppImage, whose tools cannot be downloaded here.');
if (!isOfficial)
  console.warn(
    `FOR TESTS ONLY: this package holds Electron ${electronVersion} from ${electronDist}, not the official download. Do not ship it.`,
  );
