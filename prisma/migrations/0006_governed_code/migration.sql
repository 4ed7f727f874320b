INSERT INTO "PendingRebuild" ("format") SELECT 6 WHERE EXISTS (SELECT 1 FROM "Event");
