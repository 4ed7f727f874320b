CREATE TABLE "GovernedPath" (
    "recordUid" TEXT NOT NULL,
    "ground" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "base" TEXT NOT NULL,
    "since" TEXT NOT NULL,

    PRIMARY KEY ("recordUid", "ground", "path")
);
CREATE INDEX "GovernedPath_base_idx" ON "GovernedPath" ("base");
CREATE INDEX "GovernedPath_since_idx" ON "GovernedPath" ("since");

ALTER TABLE "ProblemMemory" ADD COLUMN "displaces" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE "Problem" ADD COLUMN "toSettle" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Answer" ADD COLUMN "withdrawn" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Placement" ADD COLUMN "undone" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Run" ADD COLUMN "notices" TEXT NOT NULL DEFAULT '[]';

ALTER TABLE "QueuePause" ADD COLUMN "account" TEXT NOT NULL DEFAULT '';
ALTER TABLE "QueuePause" ADD COLUMN "holds" BOOLEAN NOT NULL DEFAULT true;
ALTER TABLE "QueuePause" ADD COLUMN "endsAt" TEXT;
ALTER TABLE "QueuePause" ADD COLUMN "plan" TEXT;
UPDATE "QueuePause" SET "account" = coalesce(
    (SELECT iif("tool" = 'command', "agent", "tool") FROM "Run" WHERE "uid" = "runUid"), '');

INSERT INTO "PendingRebuild" ("format") SELECT 6 WHERE EXISTS (SELECT 1 FROM "Event");
