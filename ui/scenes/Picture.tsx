import { LoaderCircle } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { ErrorBoundary } from "react-error-boundary";

import { translate } from "../browser/i18n";
import type { Props } from "../stage/Stage";
import { hasWebGl } from "./graphics";

const Stage = lazy(() => import("../stage/Stage"));

const note = (children: ReactNode) => <div role="status" className="absolute inset-0 flex items-center justify-center gap-2 bg-(--gray-3) p-6 text-center text-sm text-(--gray-11)">{children}</div>;

/** It fills its positioned parent. Only now is the 3D code fetched. */
export function Picture(props: Props) {
  const undrawn = note(translate("scene.noWebGl"));
  if (!hasWebGl()) return undrawn;
  return (
    <ErrorBoundary fallback={undrawn}>
      <Suspense fallback={note(<><LoaderCircle size={16} className="animate-spin" /> {translate("common.loading")}</>)}><Stage {...props} /></Suspense>
    </ErrorBoundary>
  );
}
