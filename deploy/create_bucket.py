"""Waits for the Compose file's S3 server, and makes the bucket unless it is there."""

import os
import sys
import time

import boto3
from botocore.exceptions import BotoCoreError, ClientError

PATIENCE_SECONDS = 120


def main() -> None:
    name, deadline = os.environ["COURSEWRIGHT_S3_BUCKET"], time.monotonic() + PATIENCE_SECONDS
    client = boto3.client("s3", endpoint_url=os.environ["COURSEWRIGHT_S3_URL"])
    while True:
        try:
            if name not in [each["Name"] for each in client.list_buckets()["Buckets"]]:
                client.create_bucket(Bucket=name)
            return
        except (BotoCoreError, ClientError) as error:
            if time.monotonic() > deadline:
                sys.exit(f"Could not create the bucket {name}: {error}")
            time.sleep(1)


if __name__ == "__main__":
    main()
