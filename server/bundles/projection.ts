import { withoutRows } from '@/server/store/projection';
import { bundleCreated } from './events';

export const bundlesProjection = withoutRows('problem', [bundleCreated]);
