-- The defaults that the cluster's administrator has set.
PRAGMA yt.MapJoinLimit = '1G';
PRAGMA yt.DataSizePerJob = '512M';
