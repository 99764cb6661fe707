package io.riskdiag.servers;

import java.io.File;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** A NameNode and a DataNode on loopback, until killed. Takes a data folder and a port. */
public final class LocalHdfs {
  private LocalHdfs() {}

  public static void main(String[] args) throws Exception {
    File folder = new File(args[0]);
    Configuration settings = new Configuration();
    settings.setInt("dfs.replication", 1);
    try (MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(settings, folder)
            .nameNodePort(Integer.parseInt(args[1]))
            .format(!folder.exists())
            .build()) {
      hdfs.waitClusterUp();
      System.out.println("HDFS is ready at " + hdfs.getURI());
      new CountDownLatch(1).await();
    }
  }
}
