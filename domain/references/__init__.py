"""Bibliographic records, and the files that hold them. Nothing here touches the database."""
