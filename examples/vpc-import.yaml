# Uses the lists that vpc.yaml exports.
Transform: ListExtensions
Description: A database subnet group and a shared file system in another stack's private subnets

Parameters:
  NetworkStack:
    Type: String
    Default: network

Locals:
  Subnets:
    Fn::ImportValue: !Sub ${NetworkStack}-private-subnets

Resources:
  DatabaseSubnets:
    Type: AWS::RDS::DBSubnetGroup
    Properties:
      DBSubnetGroupDescription: The private subnets
      # This property takes only a list, so the import is split.
      SubnetIds:
        Fn::ImportValue: !Sub ${NetworkStack}-private-subnets

  FileSystem:
    Type: AWS::EFS::FileSystem
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Encrypted: true

  Clients:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: May mount the file system
      VpcId:
        Fn::ImportValue: !Sub ${NetworkStack}-vpc

  Mounts:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: NFS from the clients
      VpcId:
        Fn::ImportValue: !Sub ${NetworkStack}-vpc
      SecurityGroupIngress:
        - {IpProtocol: tcp, FromPort: 2049, ToPort: 2049, SourceSecurityGroupId: !Ref Clients}

  # An import's length is not known until deployment. The written list gives it one, and names the members.
  MountTarget:
    Map:
      zone: [a, b, c]
      subnet: !Ref Subnets
    MapOptions:
      Key: !Ref zone
    Type: AWS::EFS::MountTarget
    Properties:
      FileSystemId: !Ref FileSystem
      SubnetId: !Ref subnet
      SecurityGroups: [!Ref Mounts]
