"""What the hub and the SDK need of the operating system: processes, sockets and mDNS."""
