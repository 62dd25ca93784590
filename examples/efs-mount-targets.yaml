Transform: ListExtensions
Description: An EFS file system with a mount target in each subnet

Parameters:
  Subnets:
    Type: List<AWS::EC2::Subnet::Id>
    Default: subnet-0a1b2c3d,subnet-4e5f6a7b
  SecurityGroup:
    Type: AWS::EC2::SecurityGroup::Id
    Default: sg-0a1b2c3d

Resources:
  FileSystem:
    Type: AWS::EFS::FileSystem
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Encrypted: true

  # One resource for each subnet, named after it: removing a subnet leaves the others alone.
  MountTarget:
    Map: {subnet: !Ref Subnets}
    Type: AWS::EFS::MountTarget
    Properties:
      FileSystemId: !Ref FileSystem
      SubnetId: !Ref subnet
      SecurityGroups: [!Ref SecurityGroup]

# An output that is a list is joined with commas.
Outputs:
  Subnets:
    Value: !Ref Subnets
  Addresses:
    Value: !GetAtt MountTarget.*.IpAddress
    Export: {Name: !Sub "${AWS::StackName}-addresses"}
