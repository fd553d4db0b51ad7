ALTER TABLE "history" ADD COLUMN "reason_zh" text;--> statement-breakpoint
ALTER TABLE "notifications" ADD COLUMN "reason_zh" text;