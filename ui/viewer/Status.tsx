import { translate } from "../browser/i18n";

/** Fills its positioned parent until there is something to show. */
export function Status({ hasFailed }: { hasFailed: boolean }) {
  return (
    <p role="status" className="absolute inset-0 grid place-items-center p-8 text-center text-sm text-(--gray-11)">
      {translate(hasFailed ? "viewer.failed" : "viewer.loading")}
    </p>
  );
}
