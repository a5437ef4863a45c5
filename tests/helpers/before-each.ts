// Vitest loads this anew for each file, and all that it imports only once.
import { beforeEach } from 'vitest';
import { enterWorld } from './setup';

beforeEach(enterWorld);
