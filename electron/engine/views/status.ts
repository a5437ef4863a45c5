import { homedir } from 'node:os';
import { isOpen } from '../../../shared/handoff';
import type { SettingsView, SourceStatus, Status } from '../../../shared/status';
import { localShell } from '../../common/shell';
import { agentNamed, labelled } from '../agents';
import { typedCommand } from '../agents/common/shim';
import type { Desk } from '../desk/desk';
import { listPlaces, pathId, reposToKeep } from '../desk/places';
import { FORMATS } from '../formats';
import { isSourceOn, optionsOf } from '../tasks/find/locations';
import { hasRow } from './row';

export function sourceStatuses({ catalog, settings, results }: Desk): SourceStatus[] {
  const counts = new Map<string, number>();
  for (const entry of catalog.entries.values()) {
    const { format } = entry.handoff;
    if (hasRow(entry, results.of(entry))) counts.set(format, (counts.get(format) ?? 0) + 1);
  }
  return FORMATS.map((source) => {
    const { id: format, label, where } = source;
    const isOn = isSourceOn(settings.value, source);
    const answer = catalog.servers.answers.get(format);
    const fault = isOn ? (answer?.fault ?? catalog.finder.faultOf(format)) : undefined;
    const values = optionsOf(settings.value, source);
    const { address, variable } = source.kind === 'server' ? source.addressOf(values) : {};
    const working = !address ? 'Watching' : answer ? `Connected to ${address}` : `Connecting to ${address}…`;
    const options = (source.kind === 'server' ? source.options : []).map((option) => ({
      ...option,
      value: values[option.name] ?? '',
    }));
    return {
      format,
      label,
      where,
      isOn,
      isSwitchedOff: settings.value.sources[format]?.isOn === false,
      count: counts.get(format) ?? 0,
      status: fault ?? (isOn ? working : 'Off'),
      hasFailed: Boolean(fault),
      override: variable
        ? `${variable} is set in the environment, so ${address} is used, whatever is set here.`
        : null,
      options,
    };
  }).sort(
    (a, b) => a.options.length - b.options.length || (a.label.toLowerCase() < b.label.toLowerCase() ? -1 : 1),
  );
}

export function statusOf(desk: Desk): Status {
  const { catalog, results, preferences } = desk;
  const agent = agentNamed(preferences.agent);
  const open = [...catalog.byFolder.values()].flatMap(
    (entries) => entries.find(({ state }) => isOpen(state)) ?? [],
  );
  return {
    home: homedir(),
    isScanning: !catalog.hasScanned,
    worktrees: open.length,
    unchecked: open.filter((entry) => !results.of(entry)).length,
    notices: desk.notices.list(),
    sources: sourceStatuses(desk),
    agent: agent && labelled(agent),
    sort: preferences.sort,
    isWelcomed: preferences.isWelcomed,
  };
}

export function settingsOf(desk: Desk): SettingsView {
  return {
    preferences: desk.preferences,
    places: listPlaces(desk),
    trusted: Object.keys(desk.settings.value.trusted).map((key) => ({
      id: pathId(key),
      path: key.replace(/[\\/]\.git$/, ''),
    })),
    choices: Object.entries(desk.settings.value.moves).map(([from, to]) => ({ id: pathId(from), from, to })),
    repos: reposToKeep(desk).map((path) => ({
      id: pathId(path),
      path,
      isKept: !desk.settings.value.unkept.includes(path),
    })),
    snapshotBytes: desk.tasks.hasTexts ? desk.store.db.bytes : desk.store.bytes,
    dataFolder: desk.dataFolder,
    commandLine: typedCommand(localShell()),
  };
}
