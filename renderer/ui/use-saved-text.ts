import { useEffect, useEffectEvent, type ChangeEvent } from 'react';
import { saveTyped, setTyped, useTyped } from '../state/typed';

interface SavedText {
  field: {
    value: string;
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => void;
    onBlur: () => void;
  };
  commit: () => void;
}

/** For a field that is saved however it is left: by the focus, with its dialog, or with the window. */
export function useSavedText(
  name: string,
  saved: string,
  save: (text: string) => Promise<unknown>,
): SavedText {
  const typed = useTyped((all) => all[name]);
  const commit = (): void => saveTyped(name, save);
  const onLeave = useEffectEvent(commit);
  useEffect(() => {
    const leave = (): void => onLeave();
    window.addEventListener('beforeunload', leave);
    return () => {
      window.removeEventListener('beforeunload', leave);
      leave();
    };
  }, []);
  return {
    field: { value: typed ?? saved, onChange: ({ target }) => setTyped(name, target.value), onBlur: commit },
    commit,
  };
}
