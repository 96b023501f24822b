import { Button } from "@radix-ui/themes";
import type { ReactNode } from "react";

import { translate } from "../browser/i18n";
import { Loading, Notice } from "../studio/parts";
import type { Fetched } from "./api";

/** What was fetched, or else that it is on its way, or why it didn't come. */
export function Awaited<T>({ fetched, children }: { fetched: Fetched<T>; children: (value: T) => ReactNode }) {
  const { value, error, reload } = fetched;
  return (
    <>
      {error && (
        <Notice colour="red">
          {error.message}
          <div><Button type="button" variant="soft" onClick={reload}>{translate("common.retry")}</Button></div>
        </Notice>
      )}
      {value === undefined ? !error && <Loading /> : children(value)}
    </>
  );
}
