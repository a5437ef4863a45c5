export { DetailPane } from '../detail/DetailPane';
export { Dialogs } from './Dialogs';
