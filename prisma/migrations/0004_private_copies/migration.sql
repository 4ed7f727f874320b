ALTER TABLE "Sending" ADD COLUMN "inCopy" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Sending" ADD COLUMN "appliedEventId" TEXT;
ALTER TABLE "Sending" ADD COLUMN "obstaclesEventId" TEXT;
ALTER TABLE "Sending" ADD COLUMN "discarded" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Sending" ADD COLUMN "carriedOver" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Sending" ADD COLUMN "partlyReverted" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "Reply" ADD COLUMN "sendingUid" TEXT;

CREATE TABLE "SendingRemark" (
    "eventId" TEXT NOT NULL PRIMARY KEY,
    "sendingUid" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "path" TEXT NOT NULL DEFAULT '',
    "line" INTEGER NOT NULL DEFAULT 0,
    "removed" BOOLEAN NOT NULL DEFAULT false,
    "depth" INTEGER NOT NULL
);
CREATE INDEX "SendingRemark_sendingUid_idx" ON "SendingRemark" ("sendingUid");

INSERT INTO "PendingRebuild" ("format") SELECT 4 WHERE EXISTS (SELECT 1 FROM "Event");
