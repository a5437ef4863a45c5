export { DetailPane } from '../detail/DetailPane';
export { Dialogs } from './Dialogs';
export { LeftBehind } from '../left-behind/LeftBehind';
