import { composeActions } from './compose';
import { connectActions } from './connect';
import type { AllActions } from './context';
import { deskActions } from './desk';
import { exportActions } from './export';
import { formActions } from './form';
import { handoffActions } from './handoff';
import { historyActions } from './history';
import { launchActions } from './launch';
import { leftBehindActions } from './left-behind';
import { markActions } from './marks';
import { pendingActions } from './pending';
import { placeActions } from './places';
import { reportActions } from './reports';
import { rescueActions } from './rescue';
import { restoreActions } from './restore';
import { resumeActions } from './resume';
import { settingsActions } from './settings';

export const ACTIONS: AllActions = {
  ...composeActions,
  ...connectActions,
  ...deskActions,
  ...exportActions,
  ...formActions,
  ...handoffActions,
  ...historyActions,
  ...launchActions,
  ...leftBehindActions,
  ...markActions,
  ...pendingActions,
  ...placeActions,
  ...reportActions,
  ...rescueActions,
  ...restoreActions,

  ...resumeActions,

  ...settingsActions,
};
