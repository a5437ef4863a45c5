import { useEffect, useState } from 'react';
import { showError } from '../state/feedback';

type LaterParts = typeof import('./later-parts');

/** All but the list and the sidebar loads right after those have been drawn. */
export function useLaterParts(): LaterParts | null {
  const [parts, setParts] = useState<LaterParts | null>(null);
  useEffect(() => void import('./later-parts').then(setParts, showError), []);
  return parts;
}
