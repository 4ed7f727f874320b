ALTER TABLE "Reply" ADD COLUMN "withdrawn" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "Problem" ADD COLUMN "roundsDueSince" TEXT;
CREATE INDEX "Problem_roundsDueSince_idx" ON "Problem" ("roundsDueSince");

CREATE TABLE "Placement" (
    "eventId" TEXT NOT NULL PRIMARY KEY,
    "problemUid" TEXT NOT NULL,
    "replyUid" TEXT NOT NULL,
    "place" TEXT NOT NULL,
    "key" TEXT,
    "severity" TEXT,
    "line" INTEGER NOT NULL,
    "words" TEXT NOT NULL,
    "byPerson" BOOLEAN NOT NULL,
    "depth" INTEGER NOT NULL
);
CREATE INDEX "Placement_problemUid_idx" ON "Placement" ("problemUid");

INSERT INTO "PendingRebuild" ("format") SELECT 3 WHERE EXISTS (SELECT 1 FROM "Event");
