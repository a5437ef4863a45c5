// Most agents keep hooks as { "hooks": { EVENT: [{ "hooks": [HANDLER] }] } }. Some leave out the groups around the handlers.
import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import type { Shell } from '../../../common/shell';
import { causeOfJsonFault } from '../../base/json';
import type { HookConfig } from './adapter';
import { hookCommand, isHookCommand } from './hook';
import { appendTo, memberOf, removeFrom, replaceIn } from './json-edit';

interface HookFile {
  agent: string;
  path: () => string;
  /** What it runs a hook's command in there. */
  windowsShell: Shell;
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

const commandOf = ({ agent, windowsShell }: HookFile): string =>
  hookCommand(agent, process.platform === 'win32' ? windowsShell : 'posix');

function ownHandlers(root: Node, { isFlat }: HookFile): { event: string; node: Node }[] {
  return (memberOf(root, 'hooks')?.children ?? []).flatMap(({ children: [key, groups] = [] }) =>
    itemsOf(groups)
      .flatMap((group) => (isFlat ? group : itemsOf(memberOf(group, 'hooks'))))
      .filter((node) => isHookCommand(memberOf(node, 'command')?.value))
      .map((node) => ({ event: String(key?.value), node })),
  );
}

/** The handler, or the outermost of its group, its event and "hooks" that holds nothing else. */
function withWrappers(handler: Node, { isFlat }: HookFile): Node {
  if (isFlat) return itemsOf(handler.parent).length > 1 ? handler : (handler.parent ?? handler);
  const group = handler.parent?.parent?.parent;
  const event = group?.parent;
  const hooks = event?.parent?.parent;
  if (!group || !event || !hooks || itemsOf(handler.parent).length > 1) return handler;
  return itemsOf(event).length > 1 ? group : hooks.children?.length === 1 ? hooks : event;
}

function withoutHandlers(text: string, file: HookFile, kept: string[]): string {
  const unwanted = ownHandlers(parse(text, file), file).find(
    ({ event }, index, all) =>
      !kept.includes(event) || all.findIndex((other) => other.event === event) < index,
  );
  return unwanted ? withoutHandlers(removeFrom(text, withWrappers(unwanted.node, file)), file, kept) : text;
}

/** Ours goes last, since an agent may know the hooks that the user has approved by their position. */
function withHandler(text: string, file: HookFile, event: string, timeout: number): string {
  const command = commandOf(file);
  const handler = { type: 'command', command, timeout };
  const root = parse(text, file);
  const own = ownHandlers(root, file).find((each) => each.event === event)?.node;
  if (own) return memberOf(own, 'command')?.value === command ? text : replaceIn(text, own, handler);
  const group = file.isFlat ? handler : { hooks: [handler] };
  const hooks = memberOf(root, 'hooks');
  if (!hooks) return appendTo(text, root, { [event]: [group] }, 'hooks');
  const groups = memberOf(hooks, event);
  if (!groups) return appendTo(text, hooks, [group], event);
  if (groups.type !== 'array') throw new Error(`its "hooks.${event}" is not a list`);
  return appendTo(text, groups, group);
}

export function jsonHooks(file: HookFile): HookConfig {
  const { path, timeouts, isFlat } = file;
  const events = Object.keys(timeouts);
  return {
    path,
    added(text) {
      const all = Object.entries(timeouts).reduce(
        (current, [event, timeout]) => withHandler(current, file, event, timeout),
        text?.trim() ? text : isFlat ? '{\n  "version": 1\n}\n' : '{}\n',
      );
      return withoutHandlers(all, file, events);
    },
    removed: (text) => (text?.trim() ? withoutHandlers(text, file, []) : text),
    describe: () => ({
      what: `this command as a hook for ${events.join(', ')}`,
      text: commandOf(file),
    }),
    note: (text) => file.note?.(parse(text, file)) ?? null,
  };
}
