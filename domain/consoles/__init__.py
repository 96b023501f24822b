"""What an organisation's admins and the platform admin see and change, across features."""
