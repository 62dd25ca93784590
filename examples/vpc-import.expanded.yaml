Description: A database subnet group and a shared file system in another stack's private subnets

Parameters:
  NetworkStack:
    Type: String
    Default: network

Resources:
  DatabaseSubnets:
    Type: AWS::RDS::DBSubnetGroup
    Properties:
      DBSubnetGroupDescription: The private subnets
      SubnetIds: !Split [",", {Fn::ImportValue: !Sub "${NetworkStack}-private-subnets"}]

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
        - IpProtocol: tcp
          FromPort: 2049
          ToPort: 2049
          SourceSecurityGroupId: !Ref Clients

  MountTargetA:
    Type: AWS::EFS::MountTarget
    Properties:
      FileSystemId: !Ref FileSystem
      SubnetId: !Select [0, !Split [",", {Fn::ImportValue: !Sub "${NetworkStack}-private-subnets"}]]
      SecurityGroups:
        - !Ref Mounts

  MountTargetB:
    Type: AWS::EFS::MountTarget
    Properties:
      FileSystemId: !Ref FileSystem
      SubnetId: !Select [1, !Split [",", {Fn::ImportValue: !Sub "${NetworkStack}-private-subnets"}]]
      SecurityGroups:
        - !Ref Mounts

  MountTargetC:
    Type: AWS::EFS::MountTarget
    Properties:
      FileSystemId: !Ref FileSystem
      SubnetId: !Select [2, !Split [",", {Fn::ImportValue: !Sub "${NetworkStack}-private-subnets"}]]
      SecurityGroups:
        - !Ref Mounts
