import type { Input } from '../../../shared/api/calls';
import type { Saved } from '../../../shared/results';
import type { ExportContents } from '../../../shared/transfer';
import { size } from '../../../shared/wording';
import { shortenHome } from '../../common/paths';
import { typedPath } from '../../common/system/path-forms';
import { realPathOfAny } from '../base/files';
import { checkExportPath, prepareExport, writeExport, type Export } from '../transfer/export';
import { unignoredIn } from '../transfer/folder';
import { gatherTask } from '../transfer/gather';
import { laterWorkOf, withLater } from '../transfer/later';
import { describeExport } from '../views/transfer';
import type { Actions, Context } from './context';

async function prepare(
  { target, withLaterWork }: Input<'export.contents'>,
  { door, signal }: Context,
): Promise<[Export, ExportContents]> {
  const { desk, checkAfresh } = await door.find(target);
  const checked = await checkAfresh();
  const gathered = await gatherTask(desk, checked, signal, !withLaterWork);
  const later = await laterWorkOf(desk, checked, gathered);
  const prepared = await prepareExport(later && withLaterWork ? withLater(gathered, later) : gathered);
  return [prepared, describeExport(desk, prepared, checked, later)];
}

async function write(prepared: Export, path: string, { notices, signal }: Context): Promise<Saved> {
  checkExportPath(path);
  const around = await unignoredIn(realPathOfAny(path), signal);
  const bytes = await writeExport(prepared, path, notices);
  return {
    message: `Exported "${prepared.task.title}" to ${shortenHome(path)} (${size(bytes)}).`,
    warnings: around
      ? [
          `The file is inside ${shortenHome(around)}, where it counts as drift and could be committed. Move it out.`,
        ]
      : [],
  };
}

export const exportActions = {
  'export.contents': async (input, context) => (await prepare(input, context))[1],

  'export.write': async ({ path, ...input }, context) => {
    const [prepared, contents] = await prepare(input, context);
    return { ...(await write(prepared, typedPath(path), context)), contents };
  },
} satisfies Actions;
