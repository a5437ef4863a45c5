import { bundle } from '../bundle';

await bundle({ force: true });
