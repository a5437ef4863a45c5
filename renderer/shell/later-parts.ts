export { DetailPane } from '../detail/DetailPane';
export { Dialogs } from './Dialogs';
export { FirstRun } from './FirstRun';
export { LeftBehind } from '../left-behind/LeftBehind';
