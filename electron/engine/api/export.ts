import { resolve } from 'node:path';
import type { Saved } from '../../../shared/results';
import { size } from '../../../shared/wording';
import { expandHome, shortenHome } from '../../common/paths';
import { realPathOfAny } from '../base/files';
import type { Checked } from '../check/check';
import type { Desk } from '../desk/desk';
import { checkExportPath, prepareExport, writeExport, type Export } from '../transfer/export';
import { unignoredIn } from '../transfer/folder';
import { gatherTask } from '../transfer/gather';
import { describeExport } from '../views/transfer';
import type { Actions, Context } from './context';
import { checkAndPrune, loadTarget } from './targets';

const prepare = async (desk: Desk, checked: Checked, { signal }: Context): Promise<Export> =>
  prepareExport(await gatherTask(desk, checked, signal));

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
  'export.contents': async ({ id }, context) => {
    const { desk, monitor } = context.watched;
    const checked = await monitor.checkAfresh(id);
    return describeExport(await prepare(desk, checked, context), checked);
  },

  'export.write': async ({ id, path }, context) => {
    const { desk, monitor } = context.watched;
    return write(await prepare(desk, await monitor.checkAfresh(id), context), path, context);
  },

  'save.export': async ({ target, path }, context) => {
    const loaded = await loadTarget(target, context);
    const checked = await checkAndPrune(loaded);
    const prepared = await prepare(loaded.desk, checked, context);
    return {
      contents: describeExport(prepared, checked),
      saved: path === null ? null : await write(prepared, resolve(expandHome(path)), context),
    };
  },
} satisfies Actions;
