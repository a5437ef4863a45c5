// A source is a format as Settings shows it: on or off, and with the user's options.
import type { Format, FormatOptions } from '../formats/common/format';
import type { Settings } from '../store/settings';

export const isSourceOn = ({ sources }: Settings, format: Format): boolean =>
  sources[format.id]?.isOn ?? (format.kind === 'files' || format.isOnByDefault());

export const optionsOf = ({ sources }: Settings, { id }: Format): FormatOptions => sources[id]?.options ?? {};
