import { resolve } from 'node:path';
import type { Saved } from '../../../shared/results';
import type { ExportContents } from '../../../shared/transfer';
import { size } from '../../../shared/wording';
import { expandHome, shortenHome } from '../../common/paths';
import { realPathOfAny } from '../base/files';
import { checkExportPath, prepareExport, writeExport, type Export } from '../transfer/export';
import { unignoredIn } from '../transfer/folder';
import { gatherTask } from '../transfer/gather';
import { describeExport } from '../views/transfer';
import type { Actions, Context } from './context';

async function prepare(target: string, { door, signal }: Context): Promise<[Export, ExportContents]> {
  const { desk, checkAfresh } = await door.find(target);
  const checked = await checkAfresh();
  const prepared = await prepareExport(await gatherTask(desk, checked, signal));
  return [prepared, describeExport(prepared, checked)];
}

async function write(prepared: Export, path: string, { notices, signal }: Context): Promise<Saved> {
  checkExportPath(path);
  const around = await unignoredIn(realPathOfAny(path), signal);
  const bytes = await writeExport(prepared, path, notices);
  return {
    message: `Exported "${prepared.task.title}" to ${shortenHome(path)} (${size(bytes)}).`,
    warnings: around
      ? [
          `The file lies in ${shortenHome(around)}, where it counts as drift and could be committed. Move it out.`,
        ]
      : [],
  };
}

export const exportActions = {
  'export.contents': async ({ target }, context) => (await prepare(target, context))[1],

  'export.write': async ({ target, path }, context) => {
    const [prepared, contents] = await prepare(target, context);
    return { ...(await write(prepared, resolve(expandHome(path)), context)), contents };
  },
} satisfies Actions;
