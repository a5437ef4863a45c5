import { composeActions } from './compose';
import { connectActions } from './connect';
import type { AllActions } from './context';
import { deskActions } from './desk';
import { handoffActions } from './handoff';
import { launchActions } from './launch';
import { markActions } from './marks';
import { pendingActions } from './pending';
import { placeActions } from './places';
import { reportActions } from './reports';
import { rescueActions } from './rescue';
import { resumeActions } from './resume';
import { rowActions } from './rows';
import { settingsActions } from './settings';

export const ACTIONS: AllActions = {
  ...composeActions,
  ...connectActions,
  ...deskActions,
  ...handoffActions,
  ...launchActions,
  ...markActions,
  ...pendingActions,
  ...placeActions,
  ...reportActions,
  ...rescueActions,
  ...resumeActions,
  ...rowActions,
  ...settingsActions,
};
