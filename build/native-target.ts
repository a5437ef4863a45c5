// Stands in for the module with which libsql picks its binary. That one has Node write a whole diagnostic report,
// which costs each hook 20 ms, and in the window waits for every thread.

const { platform, arch } = process;

/** libsql itself turns musl into glibc where the system has that. */
export const currentTarget = (): string =>
  platform === 'linux'
    ? `linux-${arch}-musl`
    : platform === 'win32'
      ? `win32-${arch}-msvc`
      : `${platform}-${arch}`;

export const load = (): null => null;
