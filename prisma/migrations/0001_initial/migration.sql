CREATE TABLE "Event" (
  "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  "id" TEXT NOT NULL,
  "version" INTEGER NOT NULL,
  "type" TEXT NOT NULL,
  "stream" TEXT NOT NULL,
  "at" TEXT NOT NULL,
  "actor" TEXT NOT NULL,
  "authority" TEXT NOT NULL,
  "channel" TEXT NOT NULL,
  "key" TEXT,
  "correlation" TEXT,
  "parents" TEXT NOT NULL,
  "data" TEXT NOT NULL,
  "digests" TEXT NOT NULL,
  "depth" INTEGER NOT NULL,
  "chain" TEXT NOT NULL,
  "applied" BOOLEAN NOT NULL,
  "arrived" BOOLEAN NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX "Event_id_key" ON "Event" ("id");
CREATE INDEX "Event_stream_depth_id_idx" ON "Event" ("stream", "depth", "id");
CREATE INDEX "Event_type_idx" ON "Event" ("type");
CREATE INDEX "Event_correlation_idx" ON "Event" ("correlation");

CREATE TABLE "Text" (
  "eventId" TEXT NOT NULL,
  "name" TEXT NOT NULL,
  "salt" TEXT NOT NULL,
  "body" TEXT NOT NULL,
  PRIMARY KEY ("eventId", "name"),
  CONSTRAINT "Text_eventId_fkey" FOREIGN KEY ("eventId") REFERENCES "Event" ("id")
    ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE "Head" (
  "stream" TEXT NOT NULL,
  "eventId" TEXT NOT NULL,
  "depth" INTEGER NOT NULL,
  PRIMARY KEY ("stream", "eventId")
);

CREATE TABLE "Numbering" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "kind" TEXT NOT NULL,
  "number" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "Numbering_kind_number_key" ON "Numbering" ("kind", "number");

CREATE TABLE "Snapshot" (
  "stream" TEXT NOT NULL,
  "chart" TEXT NOT NULL,
  "version" INTEGER NOT NULL,
  "json" TEXT NOT NULL,
  PRIMARY KEY ("stream", "chart")
);

CREATE TABLE "LocalFacts" (
  "eventId" TEXT NOT NULL PRIMARY KEY,
  "json" TEXT NOT NULL
);

CREATE TABLE "Identity" (
  "id" TEXT NOT NULL PRIMARY KEY
);

CREATE TABLE "Prompt" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "problemUid" TEXT NOT NULL,
  "eventId" TEXT NOT NULL,
  "stage" TEXT NOT NULL,
  "byHand" BOOLEAN NOT NULL,
  "coverage" TEXT NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE INDEX "Prompt_problemUid_idx" ON "Prompt" ("problemUid");

CREATE TABLE "Output" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "eventId" TEXT NOT NULL,
  "stage" TEXT NOT NULL,
  "promptUid" TEXT,
  "runUid" TEXT,
  "author" TEXT NOT NULL,
  "used" BOOLEAN NOT NULL DEFAULT false,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "Output_number_key" ON "Output" ("number");
CREATE INDEX "Output_problemUid_idx" ON "Output" ("problemUid");

CREATE TABLE "Analysis" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "round" INTEGER NOT NULL,
  "outputUid" TEXT NOT NULL,
  "body" TEXT NOT NULL,
  "warnings" TEXT NOT NULL,
  "questions" TEXT NOT NULL,
  "moved" TEXT NOT NULL,
  "repaired" BOOLEAN NOT NULL,
  "author" TEXT NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "Analysis_number_key" ON "Analysis" ("number");
CREATE INDEX "Analysis_problemUid_idx" ON "Analysis" ("problemUid");

CREATE TABLE "Answer" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "questionUid" TEXT NOT NULL,
  "question" TEXT NOT NULL,
  "body" TEXT NOT NULL,
  "assumed" BOOLEAN NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "Answer_number_key" ON "Answer" ("number");
CREATE INDEX "Answer_problemUid_idx" ON "Answer" ("problemUid");

CREATE TABLE "Ruling" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "key" TEXT NOT NULL,
  "body" TEXT NOT NULL,
  "side" TEXT NOT NULL,
  "reviewer" TEXT,
  "answerUid" TEXT,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "Ruling_number_key" ON "Ruling" ("number");
CREATE INDEX "Ruling_problemUid_idx" ON "Ruling" ("problemUid");

CREATE TABLE "Query" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "problemUid" TEXT NOT NULL,
  "eventId" TEXT NOT NULL,
  "key" TEXT NOT NULL,
  "reviewer" TEXT,
  "body" TEXT NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE INDEX "Query_problemUid_idx" ON "Query" ("problemUid");

CREATE TABLE "Handoff" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "eventId" TEXT NOT NULL,
  "reviewer" TEXT NOT NULL,
  "analysisUid" TEXT NOT NULL,
  "mode" TEXT NOT NULL,
  "byHand" BOOLEAN NOT NULL,
  "blind" BOOLEAN NOT NULL,
  "bytes" INTEGER NOT NULL,
  "seen" TEXT NOT NULL,
  "asked" TEXT NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "Handoff_number_key" ON "Handoff" ("number");
CREATE INDEX "Handoff_problemUid_idx" ON "Handoff" ("problemUid");

CREATE TABLE "Reply" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "eventId" TEXT NOT NULL,
  "reviewer" TEXT NOT NULL,
  "analysisUid" TEXT,
  "runUid" TEXT,
  "bytes" INTEGER NOT NULL,
  "receipt" TEXT NOT NULL,
  "corrections" TEXT NOT NULL DEFAULT '[]',
  "badQuotes" INTEGER NOT NULL,
  "raised" INTEGER NOT NULL,
  "pasted" BOOLEAN NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "Reply_number_key" ON "Reply" ("number");
CREATE INDEX "Reply_problemUid_idx" ON "Reply" ("problemUid");

CREATE TABLE "Disagreement" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "key" TEXT NOT NULL,
  "reviewer" TEXT NOT NULL,
  "resolution" TEXT,
  "verdict" TEXT,
  "note" TEXT NOT NULL DEFAULT '',
  "imported" TEXT,
  "createdAt" TEXT NOT NULL,
  "closedAt" TEXT
);
CREATE UNIQUE INDEX "Disagreement_number_key" ON "Disagreement" ("number");
CREATE INDEX "Disagreement_problemUid_idx" ON "Disagreement" ("problemUid");

CREATE TABLE "Job" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "kind" TEXT NOT NULL,
  "reviewer" TEXT,
  "state" TEXT NOT NULL,
  "keyless" BOOLEAN NOT NULL,
  "queuedAt" TEXT NOT NULL,
  "startedAt" TEXT,
  "endedAt" TEXT,
  "outcome" TEXT,
  "errorCode" TEXT,
  "cause" TEXT,
  "fix" TEXT
);
CREATE INDEX "Job_queuedAt_idx" ON "Job" ("queuedAt");

CREATE TABLE "JobProblem" (
  "jobUid" TEXT NOT NULL,
  "problemUid" TEXT NOT NULL,
  "position" INTEGER NOT NULL,
  PRIMARY KEY ("jobUid", "problemUid"),
  CONSTRAINT "JobProblem_jobUid_fkey" FOREIGN KEY ("jobUid") REFERENCES "Job" ("uid")
    ON DELETE RESTRICT ON UPDATE CASCADE
);
CREATE INDEX "JobProblem_problemUid_idx" ON "JobProblem" ("problemUid");

CREATE TABLE "Run" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "jobUid" TEXT NOT NULL,
  "stage" TEXT NOT NULL,
  "agent" TEXT NOT NULL,
  "tool" TEXT NOT NULL,
  "model" TEXT,
  "round" INTEGER,
  "keyless" BOOLEAN NOT NULL,
  "sharedBy" INTEGER NOT NULL,
  "depth" INTEGER NOT NULL,
  "startedAt" TEXT NOT NULL,
  "endedAt" TEXT,
  "endEventId" TEXT,
  "failure" TEXT,
  "cause" TEXT,
  "fix" TEXT,
  "exitCode" INTEGER,
  "durationMs" REAL,
  "denials" TEXT NOT NULL DEFAULT '[]',
  "changedFiles" TEXT NOT NULL DEFAULT '[]',
  "inputTokens" REAL,
  "cacheReadTokens" REAL,
  "cacheWriteTokens" REAL,
  "outputTokens" REAL,
  "reasoningTokens" REAL,
  "costUsd" REAL,
  "turns" REAL,
  "toolCalls" REAL,
  "reportedModels" TEXT,
  "partial" BOOLEAN NOT NULL DEFAULT false
);
CREATE INDEX "Run_jobUid_idx" ON "Run" ("jobUid");
CREATE INDEX "Run_keyless_startedAt_idx" ON "Run" ("keyless", "startedAt");

CREATE TABLE "Lease" (
  "jobUid" TEXT NOT NULL PRIMARY KEY,
  "pid" INTEGER NOT NULL,
  "startedAt" TEXT NOT NULL,
  "writesIn" TEXT
);

CREATE TABLE "LiveProcess" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "jobUid" TEXT NOT NULL,
  "takesSlot" BOOLEAN NOT NULL,
  "pid" INTEGER,
  "startedAt" TEXT,
  "output" TEXT NOT NULL DEFAULT '',
  "usage" TEXT
);

CREATE TABLE "Progress" (
  "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  "jobUid" TEXT NOT NULL,
  "phase" TEXT,
  "output" TEXT NOT NULL DEFAULT '',
  "waitingRuns" INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX "Progress_jobUid_key" ON "Progress" ("jobUid");

CREATE TABLE "QueuePause" (
  "runUid" TEXT NOT NULL PRIMARY KEY,
  "since" TEXT NOT NULL,
  "reason" TEXT NOT NULL
);

CREATE TABLE "Problem" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "parentUid" TEXT,
  "title" TEXT NOT NULL,
  "context" TEXT NOT NULL,
  "author" TEXT NOT NULL,
  "authority" TEXT NOT NULL,
  "createdAt" TEXT NOT NULL,
  "updatedAt" TEXT NOT NULL,
  "deletedWith" TEXT,
  "state" TEXT NOT NULL DEFAULT 'open',
  "roundState" TEXT NOT NULL DEFAULT 'new',
  "nextStep" TEXT NOT NULL DEFAULT 'analyse',
  "openDisagreements" INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX "Problem_number_key" ON "Problem" ("number");
CREATE INDEX "Problem_parentUid_idx" ON "Problem" ("parentUid");

CREATE TABLE "Alternative" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "title" TEXT NOT NULL,
  "description" TEXT NOT NULL,
  "rationale" TEXT NOT NULL,
  "origin" TEXT NOT NULL,
  "author" TEXT NOT NULL,
  "authority" TEXT NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL,
  "deleted" BOOLEAN NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX "Alternative_number_key" ON "Alternative" ("number");
CREATE INDEX "Alternative_problemUid_idx" ON "Alternative" ("problemUid");

CREATE TABLE "Note" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "body" TEXT NOT NULL,
  "author" TEXT NOT NULL,
  "authority" TEXT NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "Note_number_key" ON "Note" ("number");
CREATE INDEX "Note_problemUid_idx" ON "Note" ("problemUid");

CREATE TABLE "Evidence" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "alternativeUid" TEXT,
  "quote" TEXT NOT NULL,
  "source" TEXT NOT NULL,
  "check" TEXT NOT NULL,
  "author" TEXT NOT NULL,
  "authority" TEXT NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "Evidence_number_key" ON "Evidence" ("number");
CREATE INDEX "Evidence_problemUid_idx" ON "Evidence" ("problemUid");

CREATE TABLE "Selection" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "alternativeUid" TEXT,
  "rationale" TEXT NOT NULL,
  "fromFinal" BOOLEAN NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "Selection_number_key" ON "Selection" ("number");
CREATE INDEX "Selection_problemUid_idx" ON "Selection" ("problemUid");

CREATE TABLE "Approval" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "selectionUid" TEXT NOT NULL,
  "eventId" TEXT NOT NULL,
  "digest" TEXT NOT NULL,
  "note" TEXT NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL,
  "sentAt" TEXT
);
CREATE UNIQUE INDEX "Approval_number_key" ON "Approval" ("number");
CREATE INDEX "Approval_problemUid_idx" ON "Approval" ("problemUid");

CREATE TABLE "Sending" (
  "uid" TEXT NOT NULL PRIMARY KEY,
  "number" INTEGER NOT NULL,
  "problemUid" TEXT NOT NULL,
  "approvalUid" TEXT NOT NULL,
  "batch" TEXT NOT NULL,
  "position" INTEGER NOT NULL,
  "byHand" BOOLEAN NOT NULL,
  "agent" TEXT,
  "plannedChecks" INTEGER NOT NULL,
  "jobUid" TEXT,
  "startEventId" TEXT NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL,
  "checkpointEventId" TEXT,
  "branch" TEXT,
  "commitId" TEXT,
  "reportEventId" TEXT,
  "agentSucceeded" BOOLEAN NOT NULL DEFAULT false,
  "changesEventId" TEXT,
  "outcome" TEXT,
  "endedAt" TEXT,
  "reverted" BOOLEAN NOT NULL DEFAULT false,
  "restoreEventId" TEXT
);
CREATE UNIQUE INDEX "Sending_number_key" ON "Sending" ("number");
CREATE INDEX "Sending_problemUid_idx" ON "Sending" ("problemUid");
CREATE INDEX "Sending_batch_idx" ON "Sending" ("batch");
CREATE INDEX "Sending_jobUid_idx" ON "Sending" ("jobUid");
CREATE INDEX "Sending_outcome_idx" ON "Sending" ("outcome");

CREATE TABLE "SendingCheck" (
  "eventId" TEXT NOT NULL PRIMARY KEY,
  "sendingUid" TEXT NOT NULL,
  "position" INTEGER NOT NULL,
  "passed" BOOLEAN NOT NULL,
  "exitCode" INTEGER,
  "durationMs" REAL NOT NULL,
  "output" TEXT NOT NULL
);
CREATE INDEX "SendingCheck_sendingUid_idx" ON "SendingCheck" ("sendingUid");

CREATE TABLE "SendingComparison" (
  "eventId" TEXT NOT NULL PRIMARY KEY,
  "sendingUid" TEXT NOT NULL,
  "reviewer" TEXT NOT NULL,
  "answer" TEXT NOT NULL,
  "truncated" BOOLEAN NOT NULL,
  "createdAt" TEXT NOT NULL,
  "depth" INTEGER NOT NULL
);
CREATE INDEX "SendingComparison_sendingUid_idx" ON "SendingComparison" ("sendingUid");

INSERT INTO "Identity" ("id") VALUES (lower(hex(randomblob(16))));
