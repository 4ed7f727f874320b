import { z } from 'zod';
import { defineEvent } from '@/server/store/event';

/** `digest` is the SHA-256 of the manifest, and `signer` the fingerprint of the signing key. */
export const bundleCreated = defineEvent(
  'bundle.created',
  z.object({ digest: z.string().max(100), signer: z.string().max(100) }),
);
