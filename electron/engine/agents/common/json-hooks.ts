// Most agents keep hooks as { "hooks": { EVENT: [{ "hooks": [HANDLER] }] } }. Some leave out the groups around the handlers.
import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import { causeOfJsonFault } from '../../base/json';
import type { HookConfig } from './adapter';
import { hookCommand, isHookCommand } from './hook';
import { appendTo, memberOf, removeFrom, replaceIn } from './json-edit';

interface HookFile {
  agent: string;
  path: () => string;
  /** By event, how long the agent may wait, in its own unit. Our hook gives up sooner, unless a drive hangs. */
  timeouts: Record<string, number>;
  /** Whether the agent reads comments. If not, it loads no hooks from a file that has one. */
  allowsComments?: boolean;
  /** Set where an event lists its handlers directly. Such a file states its version. */
  isFlat?: boolean;
  note?: (root: Node) => string | null;
}

const itemsOf = (list: Node | undefined): Node[] => (list?.type === 'array' && list.children) || [];

function parse(text: string, { allowsComments }: HookFile): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\ufeff/, ' '), errors, { disallowComments: !allowsComments });
  const [fault] = errors;
  if (fault) {
    const line = text.slice(0, fault.offset).split('\n').length;
    throw new Error(`it is not valid JSON (${causeOfJsonFault(fault)}, line ${line})`);
  }
  if (root?.type !== 'object') throw new Error('it holds JSON, but not an object');
  if ((memberOf(root, 'hooks')?.type ?? 'object') !== 'object')
    throw new Error('its "hooks" is not an object');
  return root;
}

/**
 * What the user had left empty where a handler went: its event's list, "hooks", the file's object, or the file.
 * That stays when the handler goes. The command says so itself, as `--keep=list`, which holds on any machine and
 * after the agent has rewritten the file.
 */
const KEEPS = ['list', 'hooks', 'object', 'file'] as const;
type Keep = (typeof KEEPS)[number];

interface OwnHandler {
  event: string;
  node: Node;
  command: string;
  keep: Keep | undefined;
}

const commandOf = ({ agent }: HookFile, keep?: Keep): string =>
  keep ? hookCommand(agent, `--keep=${keep}`) : hookCommand(agent);

/** What a file of our making starts as. */
const skeletonOf = ({ isFlat }: HookFile): string => (isFlat ? '{\n  "version": 1\n}\n' : '{}\n');

const isSkeleton = (text: string, file: HookFile): boolean =>
  text.replace(/\s/g, '') === skeletonOf(file).replace(/\s/g, '');

function ownHandlers(root: Node, { isFlat }: HookFile): OwnHandler[] {
  return (memberOf(root, 'hooks')?.children ?? []).flatMap(({ children: [key, groups] = [] }) =>
    itemsOf(groups)
      .flatMap((group) => (isFlat ? group : itemsOf(memberOf(group, 'hooks'))))
      .flatMap((node) => {
        const command = String(memberOf(node, 'command')?.value);
        const keep = KEEPS.find((each) => command.includes(` --keep=${each};`));
        return isHookCommand(command) ? { event: String(key?.value), node, command, keep } : [];
      }),
  );
}

/** The handler, or the outermost of its group, its event and "hooks" that we made and that holds nothing else. */
function withWrappers({ node, keep }: OwnHandler, { isFlat }: HookFile, keepsHooks: boolean): Node {
  if (!isFlat && itemsOf(node.parent).length > 1) return node;
  const item = (isFlat ? node : node.parent?.parent?.parent) ?? node;
  const list = item.parent;
  const hooks = list?.parent?.parent;
  if (!list || !hooks || keep === 'list' || itemsOf(list).length > 1) return item;
  return keepsHooks || hooks.children?.length !== 1 ? list : hooks;
}

/** Leaves one for each of the `wanted` events. */
function withoutHandlers(text: string, file: HookFile, wanted: string[], keepsHooks = false): string {
  const unwanted = ownHandlers(parse(text, file), file).find(
    ({ event }, index, all) =>
      !wanted.includes(event) || all.findIndex((other) => other.event === event) < index,
  );
  if (!unwanted) return text;
  const keeps = keepsHooks || unwanted.keep === 'hooks';
  return withoutHandlers(removeFrom(text, withWrappers(unwanted, file, keeps)), file, wanted, keeps);
}

/** Ours goes last, since an agent may know the hooks that the user has approved by their position. */
function withHandler(text: string, file: HookFile, event: string, timeout: number, ofFile?: Keep): string {
  const handler = (keep?: Keep): object => ({ type: 'command', command: commandOf(file, keep), timeout });
  const group = (keep?: Keep): object => (file.isFlat ? handler(keep) : { hooks: [handler(keep)] });
  const root = parse(text, file);
  const own = ownHandlers(root, file).find((each) => each.event === event);
  if (own)
    return own.command === commandOf(file, own.keep) ? text : replaceIn(text, own.node, handler(own.keep));
  const hooks = memberOf(root, 'hooks');
  if (!hooks) return appendTo(text, root, { [event]: [group(ofFile)] }, 'hooks');
  const groups = memberOf(hooks, event);
  if (!groups) return appendTo(text, hooks, [group(hooks.children?.length ? undefined : 'hooks')], event);
  if (groups.type !== 'array') throw new Error(`its "hooks.${event}" is not a list`);
  return appendTo(text, groups, group(groups.children?.length ? undefined : 'list'));
}

function added(text: string | null, file: HookFile): string {
  const isBlank = !text?.trim();
  const start = (text ?? '') + (isBlank ? skeletonOf(file) : '');
  const ofFile = text === null || !isSkeleton(start, file) ? undefined : isBlank ? 'file' : 'object';
  const all = Object.entries(file.timeouts).reduce(
    (current, [event, timeout]) => withHandler(current, file, event, timeout, ofFile),
    start,
  );
  return withoutHandlers(all, file, Object.keys(file.timeouts));
}

function removed(text: string | null, file: HookFile, mustStay: boolean): string | null {
  if (!text?.trim()) return text;
  const keeps = ownHandlers(parse(text, file), file).map(({ keep }) => keep);
  const rest = withoutHandlers(text, file, []);
  if (rest === text || !isSkeleton(rest, file) || keeps.includes('object')) return rest;
  if (keeps.includes('file')) return rest.slice(0, rest.indexOf('{'));
  return mustStay ? rest : null;
}

export const jsonHooks = (file: HookFile): HookConfig => ({
  path: file.path,
  added: (text) => added(text, file),
  removed: (text, mustStay = false) => removed(text, file, mustStay),
  describe: () => ({
    what: `this command as a hook for ${Object.keys(file.timeouts).join(', ')}`,
    text: commandOf(file),
  }),
  note: (text) => file.note?.(parse(text, file)) ?? null,
});
